-- Tucker's fire, as rulesets/tucker/musketry.c has it. It never calls its base.

local function casualties_for(score)
  local band
  for _, row in ipairs(tables.casualties) do
    if row.up_to >= score and (not band or row.up_to < band.up_to) then
      band = row
    end
  end
  return band and band.lost or 0
end

local function state_after(lost, exposed, modifier)
  if exposed and lost >= exposed then
    return "eliminated"
  elseif lost == 0 then
    return "holds"
  end
  local routed = figures.morale.routed_up_to
  local shaken = math.max(routed, figures.morale.disorganized_up_to)
  local reached = test{"Morale test", by = "the defender", modifier = modifier,
    thresholds = {routed + 1, shaken + 1}}
  return ({"routed", "disorganized", "holds"})[reached + 1]
end

function actions.fire(p)
  local weapon = tables.weapons[p.weapon]
  if p.range > weapon.long then
    forbid(p.range, " inches is out of range")
  end
  local condition = tables.conditions[p.attacker_state]
  if not condition.fights then
    forbid("a ", p.attacker_state, " unit can neither fire nor attack")
  end
  local modifier = p.modifier + condition.modifier
  if p.range > weapon.short then
    modifier = modifier + (figures.long_range.musket or 0)
  end

  -- A stand keeps its die down to its last figure.
  local stands = p.attackers
  if p.attacker_strength then
    stands = math.ceil(p.attacker_strength / (p.attacker_figures or figures.stand.figures))
  end
  local on_a_stand = p.defender_figures or figures.stand.figures
  local exposed = p.defender_strength or p.defenders and p.defenders * on_a_stand

  local each = figures.casualty.unit == "stand" and on_a_stand or 1
  local scores = {}
  for face = 1, 6 do
    scores[face] = each * casualties_for(math.min(face + modifier, 6))
  end
  pool{"Musket fire", by = "the firer", dice = stands, scores = scores, up_to = exposed,
    into = "defender_losses"}

  if p.morale then
    after_losses("defender", function(lost)
      return state_after(lost, exposed, p.defender_morale)
    end)
  end
end
