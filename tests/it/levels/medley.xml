<bulletml>
  <action label="top">
    <repeat><times>40</times>
      <fire><direction type="sequence">47 + $rand * 9</direction><bulletRef label="seed"><param>$rand</param></bulletRef></fire>
      <wait>9</wait>
    </repeat>
  </action>
  <bullet label="seed">
    <action>
      <accel><vertical>$1</vertical><term>25</term></accel>
      <changeDirection><direction>0</direction><term>30</term></changeDirection>
      <wait>20 + $rand * 20</wait>
      <fire><speed type="relative">$rand</speed><bullet/></fire>
      <vanish/>
    </action>
  </bullet>
</bulletml>
