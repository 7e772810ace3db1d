# Sourced by retrain and score: makes their environments and fetches the backbone.
# shellcheck shell=bash disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
"$root/scripts/setup" training
"$root/scripts/setup" rival
export PYTHONPATH=$root
torch=$root/.venv-training/bin/python
mediapipe=$root/.venv-rival/bin/python
work=${ACTIVITY_COMFORT_WORK:-$root/.cache/training}
mkdir -p "$work"
backbone=$("$torch" -m models.backbone)

# once FILE COMMAND…: run the command that writes FILE, unless it has run to its end before.
once() {
    [[ -e $work/$1.done ]] && return
    "${@:2}"
    touch "$work/$1.done"
}
