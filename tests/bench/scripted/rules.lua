-- Joseph Morschauser's firefight, in which each unit's die kills on a 1.
function actions.firefight(p)
  local kills_on = figures.kills_on
  pool{dice = p.attacker_strength, at_most = kills_on, into = "defender_losses"}
  pool{dice = p.defender_strength, at_most = kills_on, into = "attacker_losses"}
end

-- Hits, saves and morale on both sides, written as a beginner would, with no help for the odds.
function actions.battle(p, out)
  local saves = {at_least = figures.save_on}
  out.defender_losses = pool{dice = p.attacker_strength, at_least = figures.hit_on, saves = saves}
  out.attacker_losses = pool{dice = p.defender_strength, at_least = figures.hit_on, saves = saves}
  if not test{"Morale", dice = "2d6", at_least = figures.nerve + out.defender_losses // 4} then
    out.defender_state = "routed"
  end
  if not test{"Morale", dice = "2d6", at_least = figures.nerve + out.attacker_losses // 4} then
    out.attacker_state = "routed"
  end
end
