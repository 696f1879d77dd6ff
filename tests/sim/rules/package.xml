<package id="rules" format="2" version="1.0.0"/>
