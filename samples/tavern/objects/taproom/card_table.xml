<object id="card_table" name="Card table" solid="true">
  <attribute id="winner" type="object"/>
  <attribute id="tempers" type="number" value="0.5" note="How likely a drunk loser is to start a fight."/>
  <slot id="north" access="0 -1"/>
  <slot id="east" access="1 0"/>
  <slot id="south" access="0 1"/>
  <slot id="west" access="-1 0"/>
  <asset id="icon" kind="image" file="card_table.svg"/>
  <interaction id="play" name="Play cards" for="guest" when="hours(16, 1) and me.purse >= 1 and me.fun &lt; 80 and jobs('bring_ale', me) + jobs('bring_stew', me) == 0 and held(me, 'bowl') == none" note="Its condition also keeps a host from inviting those who are waiting for an order, or eating.">
    <advertise need="fun" amount="40"/>
    <gather min="3" max="4" radius="12"/>
    <graph>
      <turn id="face" next="think"/>
      <satisfy id="think" over="random(12m, 18m)" next="is_dealer"/>
      <test id="is_dealer" that="me == member(0)" next="draw" else="showdown"/>
      <set id="draw" variable="object.winner" to="member(floor(random(0, members())))" next="showdown"/>
      <meet id="showdown" next="has_won"/>
      <test id="has_won" that="me == object.winner" next="beam" else="lose"/>
      <apply id="beam" effect="merry"/>
      <set id="lose" variable="me.purse" to="me.purse - 1" next="hand_over"/>
      <set id="hand_over" variable="object.winner.purse" to="object.winner.purse + 1" next="is_sore"/>
      <test id="is_sore" that="stacks(me, 'drunk') >= 3 and how_many('brawling') == 0 and random(0, 1) &lt; object.tempers" next="fight" else="shrug"/>
      <push id="fight" reason="fight" target="object.winner" urgency="40"/>
      <succeed id="shrug"/>
    </graph>
  </interaction>
</object>
