<?xml version="1.0"?>
<!-- Every element of BulletML, and each type of direction and speed. -->
<bulletml type="vertical">
  <action label="top1">
    <repeat>
      <times>4 + $rank * 6</times>
      <action>
        <fireRef label="pod"><param>$rand * 60 - 30</param></fireRef>
        <wait>25</wait>
      </action>
    </repeat>
  </action>
  <action label="top2">
    <changeSpeed><speed>0.5</speed><term>20</term></changeSpeed>
    <actionRef label="sweep"><param>23</param></actionRef>
  </action>
  <action label="sweep">
    <repeat>
      <times>60</times>
      <action>
        <fire>
          <direction type="sequence">$1</direction>
          <speed type="sequence">0.02</speed>
          <bullet/>
        </fire>
        <wait>3</wait>
      </action>
    </repeat>
  </action>
  <fire label="pod">
    <direction type="aim">$1</direction>
    <speed type="absolute">2</speed>
    <bulletRef label="pod"><param>5</param></bulletRef>
  </fire>
  <bullet label="pod">
    <action>
      <changeDirection><direction type="relative">40</direction><term>30</term></changeDirection>
      <changeSpeed><speed type="relative">-1</speed><term>30</term></changeSpeed>
      <wait>40</wait>
      <repeat>
        <times>$1</times>
        <action>
          <fire>
            <bullet>
              <direction type="absolute">120 + $rand * 120</direction>
              <speed type="relative">0.5</speed>
              <action>
                <accel><horizontal type="relative">0.4</horizontal><vertical>1.5</vertical><term>50</term></accel>
              </action>
            </bullet>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
