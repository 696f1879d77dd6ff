<graph id="have_an_ale" name="Have an ale" note="Orders one, waits for whichever waiter is free, pays and drinks.">
  <post id="order" reason="bring_ale" target="me" expires="20m" await="true" next="pay" else="complain"/>
  <call id="pay" graph="pay" next="raise">
    <with id="price" value="world.ale_price"/>
  </call>
  <consume id="raise" items="ale" next="feel_it"/>
  <apply id="feel_it" effect="drunk" next="drink"/>
  <satisfy id="drink" over="12m"/>
  <call id="complain" graph="complain"/>
</graph>
