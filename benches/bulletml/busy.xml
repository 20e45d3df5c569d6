<?xml version="1.0"?>
<!-- Every bullet wakes in every second tick to change its direction. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>100000</times><action>
      <repeat><times>250</times><action>
        <fire>
          <direction type="absolute">$rand * 360</direction>
          <speed>0.3 + $rand * 0.7</speed>
          <bulletRef label="weaver"/>
        </fire>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
  <bullet label="weaver">
    <action>
      <repeat><times>100</times><action>
        <changeDirection><direction type="relative">$rand * 6 - 3</direction><term>1</term></changeDirection>
        <wait>2</wait>
      </action></repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
