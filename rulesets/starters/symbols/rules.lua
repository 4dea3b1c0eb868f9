-- Dice with symbols: a hit kills, a shield stops a hit, and fear makes a unit run.
-- These rules and their figures are our own examples, to be replaced with yours.
--
-- To change a number, open dice.csv, units.csv or weapons.csv in a spreadsheet, or
-- look under "figures" and "modifiers" in rules.json. This file holds only the procedures.
--
-- A line that starts with two dashes is a comment. In each action, p holds what the umpire typed,
-- so that range=8 arrives as p.range, and out takes the result. "local" gives a value a name.
--
-- Try:  umpire symbols fire attackers=3 weapon=bow range=10 target=raiders --rules FOLDER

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

-- THE DICE. This spells out a row of dice.csv as Umpire writes a die: d{blank,fear,hit,...}.
local function die_called(name)
  local die = tables.dice[name]
  local sides = {die.one, die.two, die.three, die.four, die.five, die.six}
  return "d{" .. table.concat(sides, ",") .. "}"
end

-- SHOOTING. Each figure throws a die, and a modifier adds dice or takes them away. Each hit removes
-- a figure. The target retreats if the fear reaches its nerve.
function actions.fire(p, out)
  local weapon = tables.weapons[p.weapon]
  if p.range > weapon.range then
    forbid("a ", p.weapon, " reaches only ", weapon.range, " inches")
  end

  -- p.modifier already includes the named modifiers, such as cover.
  local hits, fear = symbols{"Shooting", dice = math.max(p.attackers + p.modifier, 0),
    die = die_called(weapon.die), count = {"hit", "fear"}}
  out.defender_losses = hits
  if fear >= tables.units[p.target].nerve then
    say("That is enough fear to drive back ", p.target)
    out.defender_state = "retreats"
  end
end

-- MORALE. A unit throws its own die for each figure lost, and routs if the fear reaches its nerve.
function actions.morale(p, out)
  local unit = tables.units[p.unit]
  local fear = pool{"Morale", by = "the unit", dice = math.max(p.lost + p.modifier, 0),
    die = die_called(unit.die), symbol = "fear"}
  if fear >= unit.nerve then
    out.state = "routed"
  end
end

-- One figure's throw in a duel, which gives its hits and its shields. It has one die, and another
-- if its side is far the larger.
local function strike(unit, strength, enemies, modifier, side)
  local dice = 1 + modifier
  if strength >= enemies * figures.outnumbering then
    dice = dice + 1
  end
  return symbols{"Duel", by = side, dice = math.max(dice, 0), die = die_called(unit.die),
    count = {"hit", "shield"}}
end

-- MELEE. The figures pair off, and one falls if it takes more hits than it has shields. Morale
-- waits for the end of the turn. A side's strength is what it has left, so this also serves for a
-- fight to the finish.
function actions.melee(p)
  local attacker = tables.units[p.attacker]
  local defender = tables.units[p.defender]

  -- A series runs its function once for each pair. That returns what the attacker and the defender
  -- lose, and "apply" adds those to the result.
  series{bouts = math.min(p.attacker_strength, p.defender_strength), apply = true, function()
    local attacker_hits, attacker_shields = strike(attacker, p.attacker_strength,
      p.defender_strength, p.attacker_modifier, "the attacker")
    local defender_hits, defender_shields = strike(defender, p.defender_strength,
      p.attacker_strength, p.defender_modifier, "the defender")

    local attacker_loses, defender_loses = 0, 0
    if defender_hits > attacker_shields then
      attacker_loses = 1
    end
    if attacker_hits > defender_shields then
      defender_loses = 1
    end
    return attacker_loses, defender_loses
  end}
end
