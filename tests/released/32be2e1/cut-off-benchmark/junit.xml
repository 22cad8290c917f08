<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="puzzlelab" tests="1" failures="0" errors="0" skipped="1">
    <testcase classname="puzzlelab" name="walk">
      <skipped message="inconclusive: +0.8% (-0.5% to +4.5%); --time-limit left no time to look for costs that only a long run meets">inconclusive: +0.8% (-0.5% to +4.5%); --time-limit left no time to look for costs that only a long run meets</skipped>
    </testcase>
  </testsuite>
</testsuites>
