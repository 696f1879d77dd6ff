<package id="canteen" version="1.0.0" format="2" scene="rush" note="A crowd with one bottleneck, one failing machine and one prisoner."/>
