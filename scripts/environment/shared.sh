# What scripts/dev and scripts/installed share. Each keeps its environment in .dev/.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
dev=$root/.dev
mkdir -p "$dev"

# refresh NAME STEP PATH...: runs the function STEP unless it has run for these files as they are.
refresh() {
  local done=$dev/$1.done step=$2 digest
  shift 2
  digest=$(find "$@" -name __pycache__ -prune -o -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
  [[ $(cat "$done" 2>/dev/null) == "$digest" ]] && return
  echo "$0: ${step//_/ }" >&2
  "$step" >&2 </dev/null
  echo "$digest" >"$done"
}

# Fills the folder $env from the lists in the folder $lists.
create_environment() {
  python3 -m venv "$env.bootstrap"
  "$env.bootstrap/bin/pip" install --quiet py-rattler==0.30.0
  "$env.bootstrap/bin/python" "$root/scripts/environment/create.py" "$lists" "$env"
}

# A ROS sourced in the calling shell must not mix with ours.
unset PYTHONPATH LD_LIBRARY_PATH COLCON_PREFIX_PATH AMENT_PREFIX_PATH RMW_IMPLEMENTATION
export PYTHONNOUSERSITE=1 PIP_ROOT_USER_ACTION=ignore
# conda's packages come without usable bytecode, so every start would compile them again.
unset PYTHONDONTWRITEBYTECODE
