<package id="growth" format="2" version="1.0.0"/>
