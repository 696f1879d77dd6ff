<effect id="legless" for="5m"/>
