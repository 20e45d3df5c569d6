<?xml version="1.0"?>
<!-- A colony that grows by forking. The two <bullet>s take their looks, in order, from the emitter in midboss.toml. -->
<bulletml type="vertical">
  <!-- Three to six trunks, the first of them towards the ship. They fork twice on easy, and else three times. -->
  <action label="top">
    <fire>
      <direction type="aim">0</direction>
      <bulletRef label="tip"><param>2.7 + $rank</param><param>0</param></bulletRef>
    </fire>
    <repeat>
      <times>2.01 + 3 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (3 + 3 * $rank)</direction>
          <bulletRef label="tip"><param>2.7 + $rank</param><param>0</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>

  <!-- A growing tip, with $1 forks still to make. Its twigs curl by $2, and their rests all end together. -->
  <bullet label="tip">
    <speed>2.4</speed>
    <action>
      <actionRef label="lay"><param>45 + 20 * $1</param><param>$2</param></actionRef>
      <actionRef label="lay"><param>40 + 20 * $1</param><param>$2</param></actionRef>
      <actionRef label="lay"><param>35 + 20 * $1</param><param>$2</param></actionRef>
      <actionRef label="lay"><param>30 + 20 * $1</param><param>$2</param></actionRef>
      <!-- BulletML has no "if". With less than one fork left this wait outlasts the flight; otherwise it is none. -->
      <wait>999 * (1 - $1)</wait>
      <fire>
        <direction type="relative">-14 - 5 * $1</direction>
        <bulletRef label="tip"><param>$1 - 1</param><param>1</param></bulletRef>
      </fire>
      <fire>
        <direction type="relative">14 + 5 * $1</direction>
        <bulletRef label="tip"><param>$1 - 1</param><param>-1</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>

  <action label="lay">
    <wait>5</wait>
    <fire>
      <direction type="relative">0</direction>
      <bulletRef label="twig"><param>$1</param><param>$2</param></bulletRef>
    </fire>
  </action>

  <!-- It rests for $1 ticks, and then swims off. From normal on it curls, clockwise if $2 is 1. -->
  <bullet label="twig">
    <speed>0</speed>
    <action>
      <wait>$1</wait>
      <changeSpeed><speed>1.7 + 0.8 * $rank</speed><term>50</term></changeSpeed>
      <changeDirection><direction type="relative">$2 * 60 * $rank</direction><term>90</term></changeDirection>
    </action>
  </bullet>
</bulletml>
