<object id="cask">
  <interaction id="drink">
    <advertise need="cheer" amount="20"/>
    <graph>
      <satisfy id="sip" over="5m" next="feel"/>
      <apply id="feel" effect="tipsy"/>
    </graph>
  </interaction>
</object>
