-- Results charts: find the column, throw the dice, and read off the result. The legend under each
-- chart says what its results do.
-- These rules and their figures are our own examples, to be replaced with yours.
--
-- To change a number, open units.csv, weapons.csv or one of the three charts in a spreadsheet, or
-- look under "figures" and "modifiers" in rules.json. This file holds only the procedures.
--
-- A line that starts with two dashes is a comment. In each action, p holds what the umpire typed,
-- so that range=8 arrives as p.range, and out takes the result. "local" gives a value a name.
--
-- Try:  umpire charted fire attackers=4 weapon=rifle range=6 --rules FOLDER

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

-- FIRE. The column of fire.csv is the stands times their firepower, which is cut beyond half
-- range and rounded down.
function actions.fire(p)
  local weapon = tables.weapons[p.weapon]
  if p.range > weapon.range then
    forbid("a ", p.weapon, " reaches only ", weapon.range, " inches")
  end

  local points = p.attackers * weapon.firepower
  say("Firepower: ", p.attackers, " x ", weapon.firepower, " = ", points)
  if p.range > weapon.range / 2 then
    points = math.floor(points * figures.long_percent / 100)
    say("Long range cuts that to ", points)
  end

  -- p.modifier already includes the named modifiers, such as cover. "apply" carries out the legend.
  charts.fire{"Fire", attack = points, modifier = p.modifier, apply = true}
end

-- MELEE. Each side multiplies its stands by its factor, and the odds give the column of melee.csv.
-- A side's strength is what it has left, so this also serves for a fight to the finish.
function actions.melee(p)
  charts.melee{"Melee",
    attack = p.attacker_strength * tables.units[p.attacker].attack,
    defence = p.defender_strength * tables.units[p.defender].defence,
    shift = p.right - p.left, apply = true}
end

-- MORALE. The column of morale.csv is the stands lost, and the unit adds its morale to the throw.
function actions.morale(p, out)
  -- A chart gives its result, which is not needed here, and then that row of its legend.
  local _, meaning = charts.morale{"Morale", attack = p.lost,
    modifier = tables.units[p.unit].morale + p.modifier}
  out.state = meaning.defender_state or "holds"
end
