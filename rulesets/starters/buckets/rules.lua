-- Buckets of dice: each figure throws a die to hit, and each hit may be saved.
-- These rules and their figures are our own examples, to be replaced with yours.
--
-- To change a number, open units.csv or weapons.csv in a spreadsheet, or
-- look under "figures" and "modifiers" in rules.json. This file holds only the procedures.
--
-- A line that starts with two dashes is a comment. In each action, p holds what the umpire typed,
-- so that range=8 arrives as p.range, and out takes the result. "local" gives a value a name.
--
-- Try:  umpire buckets fire attackers=6 weapon=bow range=8 target=spearmen --rules FOLDER

-- MOVING. A unit has the move in units.csv, and only a share of it in rough ground.
function actions.move(p, out)
  local inches = tables.units[p.unit].move
  say("The move of ", p.unit, " is ", inches, " inches")
  if p.rough then
    inches = inches * figures.rough_percent / 100
    say("Rough ground cuts that to ", inches)
  end
  out.allowance = inches
end

-- SAVES, for both shooting and melee. A weapon's pierce comes off each die. A unit whose save_on
-- is empty has no saves.
local function saves_for(unit, pierce, side)
  if not unit.save_on then
    return false
  end
  return {at_least = unit.save_on, modifier = -pierce, by = side}
end

-- SHOOTING. Each figure throws a die, and it is harder to hit beyond half range. A 6 always hits,
-- and a 1 always misses. Each hit that is not saved removes a figure.
function actions.fire(p, out)
  local weapon = tables.weapons[p.weapon]
  if p.range > weapon.range then
    forbid("a ", p.weapon, " reaches only ", weapon.range, " inches")
  end

  -- p.modifier already includes the named modifiers, such as cover.
  local modifier = p.modifier
  if p.range > weapon.range / 2 then
    say("Long range: ", figures.long_range)
    modifier = modifier + figures.long_range
  end

  -- A pool is a handful of dice. It counts those that succeed.
  out.defender_losses = pool{"To hit", dice = p.attackers, at_least = weapon.hit_on,
    modifier = modifier, always_hits = 6, always_misses = 1,
    saves = saves_for(tables.units[p.target], weapon.pierce, "the defender")}
end

-- MORALE. Throw two dice, and take 1 off for every few figures just lost. math.floor rounds down.
-- Below its steady_on, the unit routs.
local function test_morale(unit, lost, bonus, side)
  local modifier = bonus - math.floor(lost / figures.losses_per_pip)
  if test{"Morale", dice = "2d6", modifier = modifier, at_least = unit.steady_on, by = side} then
    return "holds"
  end
  return "routed"
end

function actions.morale(p, out)
  out.state = test_morale(tables.units[p.unit], p.lost, p.modifier, "the unit")
end

-- What becomes of one side after a round of melee. It tests only if it lost some, but not all.
local function after_melee(unit, strength, lost, side)
  if lost >= strength then
    return "eliminated"
  elseif lost == 0 then
    return "holds"
  end
  return test_morale(unit, lost, 0, side)
end

-- MELEE. Both sides strike at once, with a die for each figure, and then both test their morale.
-- A side's strength is what it has left, so this also serves for a fight to the finish.
function actions.melee(p)
  local attacker = tables.units[p.attacker]
  local defender = tables.units[p.defender]

  -- "into" sends the count straight to the result, which keeps the odds of a big fight fast.
  pool{"To hit", by = "the attacker", dice = p.attacker_strength, at_least = attacker.hit_on,
    modifier = p.attacker_modifier, always_hits = 6, always_misses = 1,
    saves = saves_for(defender, 0, "the defender"), into = "defender_losses"}
  pool{"To hit", by = "the defender", dice = p.defender_strength, at_least = defender.hit_on,
    modifier = p.defender_modifier, always_hits = 6, always_misses = 1,
    saves = saves_for(attacker, 0, "the attacker"), into = "attacker_losses"}

  -- after_losses gives that side the state that its function returns.
  after_losses("attacker", function(lost)
    return after_melee(attacker, p.attacker_strength, lost, "the attacker")
  end)
  after_losses("defender", function(lost)
    return after_melee(defender, p.defender_strength, lost, "the defender")
  end)
end
