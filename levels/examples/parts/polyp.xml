<?xml version="1.0"?>
<!-- Seeds curl outwards, and leave a pair of barbs behind them every few ticks. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>6</times><action>
      <fire><direction type="sequence">60</direction><speed>2.6</speed><bulletRef label="seed"/></fire>
    </action></repeat>
  </action>

  <bullet label="seed">
    <action>
      <changeDirection><direction type="sequence">1.5</direction><term>90</term></changeDirection>
      <repeat><times>18</times><action>
        <wait>5</wait>
        <fire><direction type="relative">50</direction><speed>0</speed><bulletRef label="barb"/></fire>
        <fire><direction type="relative">-50</direction><speed>0</speed><bulletRef label="barb"/></fire>
      </action></repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="barb">
    <action>
      <changeSpeed><speed>1.6 + $rank</speed><term>200</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
