<item id="perishable" name="Perishable" keeps="6h" becomes="scraps" note="Each unit turns into scraps after six hours."/>
