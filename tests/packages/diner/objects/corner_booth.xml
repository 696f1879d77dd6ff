<object id="corner_booth" extends="booth"/>
