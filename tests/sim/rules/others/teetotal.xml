<effect id="teetotal">
  <accept reason="drink" when="false"/>
</effect>
