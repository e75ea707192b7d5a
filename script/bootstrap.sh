# Hands over to bootstrap.py with the first Python that supported.py accepts, or says what is wrong with the first it met.
here=$(dirname "$0")
# A Mac's own python3 is too old, or only opens a dialog that offers Xcode's tools.
apples=$(command -v xcode-select) && apples="${apples%/*}/python3"
complaint=

accepts() {
    python=$(command -v "$1") && [ "$python" != "$apples" ] || return 1
    verdict=$("$python" -I "$here/supported.py" </dev/null 2>/dev/null)
    case $? in
        0) return 0 ;;
        3) complaint=${complaint:-$verdict} ;;
    esac
    return 1
}

find_python() {
    for name in "$here/../.venv/bin/python" python3.13 python3 python; do
        accepts "$name" && return
    done
    # After the PATH come the places of Homebrew, python.org, uv and pyenv, which may not be on it.
    IFS=:
    for folder in $PATH /opt/homebrew/bin /usr/local/bin /Library/Frameworks/Python.framework/Versions/*/bin \
        "$HOME/.local/bin" "$HOME"/.pyenv/versions/*/bin; do
        for name in "$folder"/python3.[1-9][0-9]; do
            accepts "$name" && return
        done
    done
    return 1
}

find_python && exec "$python" "$here/bootstrap.py" "$@"
none="Unplug Play found no Python that it can use${apples:+ (the one that comes with a Mac is too old)}.
Install Python 3.13 from python.org or your package manager, and run this again."
echo "${complaint:-$none}" >&2
exit 1
