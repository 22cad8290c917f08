<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="puzzlelab" tests="7" failures="3" errors="0" skipped="3">
    <testcase classname="puzzlelab" name="command/ends">
      <failure message="failed; new: exited with status 3">failed; new: exited with status 3</failure>
    </testcase>
    <testcase classname="puzzlelab" name="a/manual_time">
      <failure message="slower: +50.0% (+50.0% to +50.0%)">slower: +50.0% (+50.0% to +50.0%)</failure>
    </testcase>
    <testcase classname="puzzlelab" name="b/manual_time"/>
    <testcase classname="puzzlelab" name="fresh/manual_time">
      <skipped message="added">added</skipped>
    </testcase>
    <testcase classname="puzzlelab" name="command/dozes">
      <failure message="slower: +6589.9% (+6589.9% or more); --time-limit cut the new side off, when it had taken 66.9 times as long as the base">slower: +6589.9% (+6589.9% or more); --time-limit cut the new side off, when it had taken 66.9 times as long as the base</failure>
    </testcase>
    <testcase classname="puzzlelab" name="command/slow on both sides">
      <skipped message="inconclusive; no round finished within --time-limit">inconclusive; no round finished within --time-limit</skipped>
    </testcase>
    <testcase classname="puzzlelab" name="gone/manual_time">
      <skipped message="removed; only the base has it">removed; only the base has it</skipped>
    </testcase>
  </testsuite>
</testsuites>
