#compdef umpire
# Completion for umpire in zsh. The command itself knows the rulesets, so it is asked.
local -a candidates
candidates=(${(f)"$($words[1] complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (( $#candidates )); then
    compadd -U -Q -S '' -- ${(M)candidates:#*=}
    compadd -U -- ${candidates:#*=}
else
    _files
fi
