<package id="tavern" name="Tavern" format="2" version="1.0.0" scene="night" note="An inn on three floors, where guests drink, play cards and brawl, and the staff work shifts to keep up.">
  <attribute id="till" name="Till" type="number" tracked="true"/>
  <attribute id="brawls" name="Brawls" type="number" tracked="true"/>
  <attribute id="complaints" name="Complaints" type="number" tracked="true" note="Orders that never came, and stew that came spoilt."/>
  <attribute id="ale_price" name="Price of an ale" type="number" value="2"/>
  <attribute id="stew_price" name="Price of a stew" type="number" value="4"/>
  <attribute id="room_price" name="Price of a room" type="number" value="12"/>
</package>
