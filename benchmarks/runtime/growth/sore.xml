<effect id="sore" for="5m"/>
