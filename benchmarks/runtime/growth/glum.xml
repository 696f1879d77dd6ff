<effect id="glum" need="cheer" below="60" speed="0.7"/>
