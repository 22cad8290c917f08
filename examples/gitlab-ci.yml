# Fails a merge request that makes the benchmarks of your perf.ini slower. Copy this to your
# .gitlab-ci.yml, and set the CI variable PUZZLELAB_REPOSITORY to where puzzlelab can be cloned from.
gate:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the base revision must be in the clone
    GIT_SUBMODULE_STRATEGY: recursive
  before_script:
    # Add the packages that your own build needs.
    - apt-get update && apt-get install -y --no-install-recommends ca-certificates git
    - git clone --depth 1 "$PUZZLELAB_REPOSITORY" /tmp/puzzlelab
  script:
    # The checkout may belong to another user.
    - git config --global --add safe.directory "$CI_PROJECT_DIR"
    # A pipeline for merged results builds on the target's tip. In any other, that variable is empty.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - /tmp/puzzlelab/scripts/gate-change "$base" --suite perf.ini --out gate
  artifacts:
    when: always
    paths:
      - gate
    reports:
      junit: gate/junit.xml
