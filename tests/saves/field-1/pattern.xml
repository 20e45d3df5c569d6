<bulletml>
  <action label="top">
    <repeat><times>999</times><action>
      <fire><direction type="aim">0</direction><bulletRef label="seed"><param>$rand * 9</param></bulletRef></fire>
      <fire><bullet><actionRef label="deep"><param>3</param></actionRef></bullet></fire>
      <wait>14</wait>
    </action></repeat>
  </action>
  <bullet label="seed">
    <action><repeat><times>2</times><actionRef label="sway"><param>$1</param></actionRef></repeat><vanish/></action>
  </bullet>
  <action label="sway">
    <changeDirection><direction type="relative">$1</direction><term>4</term></changeDirection>
    <accel><horizontal>0.2</horizontal><term>3</term></accel>
    <wait>6</wait>
    <fire><speed>9</speed><bullet/></fire>
  </action>
  <action label="deep">
    <wait>9</wait>
    <actionRef label="deep"><param>$1 + 1</param></actionRef>
    <changeSpeed><speed>$1</speed><term>2</term></changeSpeed>
  </action>
</bulletml>
