#compdef tickline

_tickline() {
    local -a lines matches
    local line
    lines=(${(f)"$(${~words[1]} __complete -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
    # A lone slash stands for any file.
    if [[ $lines == / ]]; then _files; return; fi
    for line in $lines; do matches+=("${${line//:/\\:}/$'\t'/:}"); done
    _describe tickline matches -M 'm:{a-z}={A-Z}'
}

# This file works both from $fpath and through eval.
if [[ ${funcstack[1]-} == _tickline ]]; then
    _tickline "$@"
elif (( ${+functions[compdef]} )); then
    compdef _tickline tickline
fi
