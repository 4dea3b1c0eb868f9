-- Morschauser's melee, as rulesets/morschauser/melee.c has it. It never calls its base.

local function throw(name, side, bonus)
  local face = roll{name, by = side}
  return {face = face, total = face + bonus,
    reading = bonus == 0 and "total" or figures.melee.bonuses}
end

local function kills(score, needed)
  if score.reading == "natural" then
    return score.face >= needed
  end
  return score.total >= needed and (score.reading ~= "exact" or score.total <= 6)
end

local function surrenders(score)
  local on = figures.melee.surrenders_on
  if score.reading == "natural" then
    return score.face <= on
  end
  return score.total <= on or score.reading == "natural-one" and score.face <= on
end

local function fall_back(blocked)
  return blocked and "surrenders" or "retreats"
end

function actions.melee(p, out)
  local attacker = tables.units[p.attacker]
  if math.max(p.attacker_supports, p.defender_supports) > figures.melee.most_supports then
    forbid("there is no room for so many supports")
  end
  if p.square then
    if not tables.units[p.defender].forms_square then
      forbid(p.defender, " cannot form square")
    elseif attacker.horse then
      return {attacker_state = "eliminated"}
    end
  end
  if not attacker.kills_on then
    forbid(p.attacker, " has no attack in melee")
  end

  local charge = p.charging and attacker.charges and figures.melee.charge or 0
  local attack = throw("Attack", "the attacker",
    charge + p.attacker_supports * figures.melee.support + p.attacker_modifier)
  local killed = kills(attack, attacker.kills_on)
  if killed then
    out.defender_state = "eliminated"
    if figures.melee.order ~= "simultaneous" then
      return
    end
  end

  local defence = throw("Defence", "the defender",
    p.defender_supports * figures.melee.support + p.defender_modifier)
  if kills(defence, figures.melee.defender_kills_on) then
    out.attacker_state = "eliminated"
  elseif killed then
    return
  elseif surrenders(defence) then
    out.defender_state = "surrenders"
  elseif defence.total <= attack.total then
    out.defender_state = fall_back(p.defender_blocked)
  elseif defence.reading ~= "exact" or defence.total <= 6 then
    out.attacker_state = fall_back(p.attacker_blocked)
  end
end
