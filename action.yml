name: puzzlelab gate
description: Fails a pull request that makes your benchmarks slower, and says in which function.

inputs:
  suite:
    description: A suite that says how to build and what to time. Or give build, with gbench or command.
  build:
    description: The shell command that builds a checkout.
  gbench:
    description: A Google Benchmark program that the build makes.
  command:
    description: A command to time.
  base:
    description: >-
      The revision to compare with. By default it is the branch that a pull request is merged into,
      or the commit before a push.
  flags:
    description: More flags for `puzzlelab gate`, such as `--threshold 5`. No shell runs them.
  working-directory:
    description: The folder to build and measure in.
    default: .

outputs:
  folder:
    description: Holds comparison.csv, junit.xml, the flame graphs and the run.
    value: ${{ steps.gate.outputs.folder }}

runs:
  using: composite
  steps:
    - id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SUITE: ${{ inputs.suite }}
        BUILD: ${{ inputs.build }}
        GBENCH: ${{ inputs.gbench }}
        COMMAND: ${{ inputs.command }}
        FLAGS: ${{ inputs.flags }}
        BASE: ${{ inputs.base }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
      run: |
        # In a container, the checkout belongs to another user.
        git config --global --add safe.directory "$GITHUB_WORKSPACE"
        if [[ -n $BASE ]]; then
          base=$BASE
        elif [[ -n $PULL_HEAD && $(git rev-parse --verify --quiet HEAD^2) == "$PULL_HEAD" ]]; then
          base=HEAD^1 # The checkout is the merge, and the branch may have moved on since the event.
        elif [[ -n $PULL_BASE ]]; then
          base=$PULL_BASE...
        elif [[ $BEFORE == *[1-9a-f]* ]]; then
          base=$BEFORE
        else
          base=HEAD^1
        fi
        words=$(xargs -r printf '%s\n' <<<"$FLAGS")
        flags=()
        [[ -z $words ]] || mapfile -t flags <<<"$words"
        folder=$(mktemp -d "$RUNNER_TEMP/puzzlelab-XXXXXX")
        echo "folder=$folder" >>"$GITHUB_OUTPUT"
        "$GITHUB_ACTION_PATH/scripts/gate-change" "$base" --out "$folder" "${flags[@]}" \
          ${SUITE:+"--suite=$SUITE"} ${BUILD:+"--build=$BUILD"} \
          ${GBENCH:+--gbench "$GBENCH"} ${COMMAND:+--command "$COMMAND"}
