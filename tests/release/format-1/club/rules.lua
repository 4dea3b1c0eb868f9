function actions.fire(p)
  local weapon = tables.weapons[p.weapon]
  if p.range > weapon.range then forbid("out of range") end
  pool{"To hit", dice = p.attackers, at_least = weapon.hit_on, modifier = p.modifier,
       saves = p.cover and {at_least = figures.save_on}, into = "defender_losses"}
  after_losses("defender", function(lost)
    if lost > 0 and not test{"Morale", dice = "2d6", at_least = figures.nerve} then
      return "routed"
    end
  end)
end

function actions.move(_, out)
  out.allowance = 6
end

function actions.melee(p)
  charts.melee{attack = p.attacker_strength, defence = p.defender_strength, apply = true}
end

function actions.duels(p, out)
  local aim = choose("aim")
  series{bouts = p.attackers, apply = true, function()
    local winner = contest{"Duel"}
    if winner == "tie" then again() end
    if winner == "attacker" then return 0, 1 end
    return 1, 0
  end}
  if aim == "capture" then
    say("Captives are counted")
    out.captives = symbols{dice = out.defender_losses, die = "d{rope,blank}", count = {"rope"}}
      + roll("d2")
  end
end
