<item id="wheat" name="Wheat"/>
