<scene id="a_desperate_agent_leaves_the_line">
  <place id="cot" object="cot"/>
  <place id="stool" object="stool" at="2 0"/>
  <place id="ann" object="person"><value of="rest" is="10"/></place>
  <place id="bob" object="person"><value of="rest" is="10"/></place>
  <main>
    <wait id="later" for="1m" next="worse"/>
    <set id="worse" variable="bob.rest" to="1"/>
  </main>
  <expect after="3m" that="claims(cot) == 2 and claims(stool) == 0"/>
  <expect after="7m" that="claims(cot) == 1 and uses(bob, stool) == 1"/>
</scene>
