<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="v3" rng-seed="4065080706" xml-format-version="3" catch2-version="3.7.1">
  <TestCase name="warnings" filename="warns.cpp" line="9">
    <Warning filename="warns.cpp" line="10">
      before the table
    </Warning>
    <BenchmarkResults name="before" samples="4" resamples="100" iterations="124" clockResolution="27.7787" estimatedDuration="111600">
      <!-- All values in nano seconds -->
      <mean value="224.575" lowerBound="223.921" upperBound="225.034" ci="0.95"/>
      <standardDeviation value="0.551915" lowerBound="0.205645" upperBound="0.741935" ci="0.95"/>
      <outliers variance="0.1875" lowMild="0" lowSevere="0" highMild="0" highSevere="0"/>
    </BenchmarkResults>
    <BenchmarkResults name="early">
      <Warning filename="warns.cpp" line="13">
        no AVX2
      </Warning> samples="4" resamples="100" iterations="61" clockResolution="27.7787" estimatedDuration="111752"      <!-- All values in nano seconds -->
      <mean value="459.344" lowerBound="456.619" upperBound="466.164" ci="0.95"/>
      <standardDeviation value="4.18034" lowerBound="0.745902" upperBound="5.45082" ci="0.95"/>
      <outliers variance="0.1875" lowMild="0" lowSevere="0" highMild="0" highSevere="0"/>
    </BenchmarkResults>
    <BenchmarkResults name="late">
      <Warning filename="warns.cpp" line="14">
        cold
      </Warning> samples="4" resamples="100" iterations="1" clockResolution="27.7787" estimatedDuration="2.61672e+07"      <!-- All values in nano seconds -->
      <Warning filename="warns.cpp" line="14">
        cold
      </Warning>
      <mean value="6.56959e+06" lowerBound="6.53083e+06" upperBound="6.61536e+06" ci="0.95"/>
      <standardDeviation value="49525.9" lowerBound="25235" upperBound="64485.5" ci="0.95"/>
      <outliers variance="0.1875" lowMild="0" lowSevere="0" highMild="0" highSevere="0"/>
    </BenchmarkResults>
    <BenchmarkResults name="after" samples="4" resamples="100" iterations="32" clockResolution="27.7787" estimatedDuration="114304">
      <!-- All values in nano seconds -->
      <mean value="906.672" lowerBound="902.203" upperBound="908.945" ci="0.95"/>
      <standardDeviation value="3.65174" lowerBound="1.12313" upperBound="4.54688" ci="0.95"/>
      <outliers variance="0.1875" lowMild="0" lowSevere="0" highMild="0" highSevere="0"/>
    </BenchmarkResults>
    <OverallResult success="true" skips="0"/>
  </TestCase>
  <OverallResults successes="0" failures="0" expectedFailures="0" skips="0"/>
  <OverallResultsCases successes="1" failures="0" expectedFailures="0" skips="0"/>
</Catch2TestRun>
