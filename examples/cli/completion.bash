# Completion for umpire in bash. The command itself knows the rulesets, so it is asked.
_umpire() {
    local words candidate
    read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
    [[ ${COMP_LINE:COMP_POINT-1:1} == " " ]] && words+=("")
    COMPREPLY=()
    while read -r candidate; do
        [[ $candidate == *= ]] && compopt -o nospace 2>/dev/null
        # bash takes a word to start after its equals sign.
        [[ ${words[-1]} == *=* ]] && candidate=${candidate#*=}
        COMPREPLY+=("$candidate")
    done < <("$1" complete -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _umpire umpire
