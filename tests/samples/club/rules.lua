function actions.fire(p, out)
  local weapon = tables.weapons[p.weapon]
  if p.range > weapon.range then forbid("out of range") end
  local hits = pool{"To hit", dice = p.attackers, at_least = weapon.hit_on - p.modifier}
  if p.cover then
    hits = hits - pool{"Saves", dice = hits, at_least = figures.save_on, by = "the defender"}
  end
  out.defender_losses = hits
end
