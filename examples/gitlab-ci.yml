# Gates each merge request by time. Copy this to .gitlab-ci.yml.
gate:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the base revision must be in the clone
  script:
    - scripts/gate-commit "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --metric time --threshold 3
  artifacts:
    when: always
    paths:
      - build/gate
    reports:
      junit: build/gate/junit.xml
