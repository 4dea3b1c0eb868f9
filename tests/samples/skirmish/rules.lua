local function steadiness(lost)
  if lost == 0 or test{"Morale", dice = "2d6", modifier = -lost,
                       at_least = figures.morale.steady_on} then
    return "holds"
  end
  return "routed"
end

function actions.fire(p)
  local weapon = tables.weapons[p.weapon]
  if p.range > weapon.range then forbid("out of range for a", weapon.name) end
  local saves = false
  for _, cover in ipairs(p.cover or {}) do
    say(string.format("Behind a %s", cover))
    saves = {at_least = figures.save_on}
  end
  pool{"To hit", dice = p.attackers * (weapon.dice or 1), at_least = weapon.hit_on,
       modifier = p.modifier,
       reroll = figures.veterans and "ones" or nil, saves = saves, into = "defender_losses"}
  after_losses("defender", steadiness)
end

function actions.melee(p, out)
  out.rounds = math.min(out.rounds + 1, 2)
  local impetus = 2 - out.rounds
  series{bouts = math.min(p.attacker_strength, 2), apply = true, function()
    local winner = contest{"Melee", attacker = {modifier = impetus}, defender = {dice = "d8"}}
    if winner == "tie" then again() end
    if winner == "attacker" then return 0, 1 end
    return 1, 0
  end}
  after_losses("defender", steadiness)
end

function actions.assault(p)
  charts.assault{"Assault", attack = p.attackers, defence = p.defenders, apply = true}
end

function actions.move(_, out)
  out.allowance = choose("pace", {"walk", "run"}) == "run" and 6 + roll("d6") or 6
end
