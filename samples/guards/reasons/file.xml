<reason id="file" name="File papers"/>
