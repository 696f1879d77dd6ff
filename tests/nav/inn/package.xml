<package id="inn" format="2" version="1.0.0" within="200" backoff="3m"/>
