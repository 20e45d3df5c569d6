<?xml version="1.0"?>
<!-- 50,000 bullets, each of which starts a 15-tick change of speed and direction every 30 ticks. All stay in the field. -->
<bulletml>
  <action label="top">
    <repeat><times>10</times><action>
      <repeat><times>5000</times><action>
        <fire><direction type="sequence">137.50776</direction><bulletRef label="weaver"/></fire>
      </action></repeat>
      <wait>3</wait>
    </action></repeat>
  </action>

  <bullet label="weaver">
    <action>
      <repeat><times>9999</times><action>
        <actionRef label="bend"><param>0.5</param></actionRef>
        <actionRef label="bend"><param>1.5</param></actionRef>
      </action></repeat>
    </action>
  </bullet>

  <action label="bend">
    <changeSpeed><speed>$1</speed><term>15</term></changeSpeed>
    <changeDirection><direction type="relative">97</direction><term>15</term></changeDirection>
    <wait>30</wait>
  </action>
</bulletml>
