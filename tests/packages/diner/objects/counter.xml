<object id="counter" name="Café &lt;b&gt; &amp; &quot;bar&quot;, too">
  <attribute id="price" type="number" value="1.250"/>
  <attribute id="code" type="text" value="007"/>
  <attribute id="motto" type="text" value="=1+1"/>
  <attribute id="clean" type="flag" value="True"/>
  <slot id="till" line="2" wait="12m"/>
  <text key="name" language="de">Tresen für Süßes</text>
  <text key="name" language="ja">カウンター</text>
  <text key="greeting">'Tis open; come in_x0041_
and sit</text>
  <interaction id="order" name="Order lunch" attenuation="0.05">
    <!-- The best meal in town. -->
    <advertise need="hunger" amount="60"/>
    <serve reason="eat" priority="30"/>
    <graph><satisfy id="eat" need="hunger" amount="60" over="10m"/></graph>
  </interaction>
</object>
