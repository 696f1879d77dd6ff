<package id="flat" format="1" version="1.0.0" scene="evening"/>
