-- Opposed throws: each side throws one die and adds a factor, and the margin decides.
-- These rules and their figures are our own examples, to be replaced with yours.
--
-- To change a number, open units.csv, weapons.csv or results.csv in a spreadsheet, or
-- look under "figures" and "modifiers" in rules.json. This file holds only the procedures.
--
-- A line that starts with two dashes is a comment. In each action, p holds what the umpire typed,
-- so that range=8 arrives as p.range, and out takes the result. "local" gives a value a name.
--
-- Try:  umpire opposed fire weapon=musket range=6 target=pikes --rules FOLDER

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

-- THE THROW, for both shooting and melee. It gives the winner, which is "attacker", "defender" or
-- "tie", and the last row of results.csv whose margin he reached.
local function throw_off(name, attacker, defender)
  local rows, margins = {}, {}
  for place, row in ipairs(tables.results) do
    rows[place] = row
    margins[place] = row.margin
  end
  local winner, reached = contest{name, attacker = attacker, defender = defender, margins = margins}
  if reached == 0 then
    return "tie"
  end
  return winner, rows[reached]
end

-- SHOOTING. The firer adds his weapon's factor, and the target its armour. The firer is never hurt.
function actions.fire(p, out)
  local weapon = tables.weapons[p.weapon]
  if p.range > weapon.range then
    forbid("a ", p.weapon, " reaches only ", weapon.range, " inches")
  end

  -- p.modifier already includes the named modifiers, such as cover.
  local winner, result = throw_off("Shooting",
    {modifier = weapon.factor + p.modifier},
    {modifier = tables.units[p.target].armour})
  if winner == "attacker" then
    say("The target is ", result.name)
    out.defender_losses = result.losses
    out.defender_state = result.state
  end
end

-- MELEE. Each side adds its fight factor, and the side with more stands adds a bonus.
-- A side's strength is what it has left, so this also serves for a fight to the finish.
function actions.melee(p, out)
  local attack = tables.units[p.attacker].fight + p.attacker_modifier
  local defence = tables.units[p.defender].fight + p.defender_modifier
  if p.attacker_strength > p.defender_strength then
    say("The attacker has more stands, and adds ", figures.outnumbering)
    attack = attack + figures.outnumbering
  elseif p.defender_strength > p.attacker_strength then
    say("The defender has more stands, and adds ", figures.outnumbering)
    defence = defence + figures.outnumbering
  end

  local winner, result = throw_off("Melee", {modifier = attack}, {modifier = defence})
  if winner == "attacker" then
    say("The defender is ", result.name)
    out.defender_losses = result.losses
    out.defender_state = result.state
  elseif winner == "defender" then
    say("The attacker is ", result.name)
    out.attacker_losses = result.losses
    out.attacker_state = result.state
  else
    out.attacker_losses = figures.tie_losses
    out.defender_losses = figures.tie_losses
  end

  if out.attacker_losses >= p.attacker_strength then
    out.attacker_state = "eliminated"
  end
  if out.defender_losses >= p.defender_strength then
    out.defender_state = "eliminated"
  end
end

-- MORALE. Throw two dice, add the unit's courage, and take off the stands that it has lost.
function actions.morale(p, out)
  -- This test says how many of its thresholds the score reached.
  local reached = test{"Morale", dice = "2d6", by = "the unit",
    modifier = tables.units[p.unit].courage - p.lost + p.modifier,
    thresholds = {figures.retreats_on, figures.holds_on}}
  if reached == 0 then
    out.state = "routed"
  elseif reached == 1 then
    out.state = "retreats"
  end
end
