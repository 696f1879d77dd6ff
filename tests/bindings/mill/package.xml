<package id="mill" format="2" version="1.0.0" note="One of each system, for the bindings' tests."/>
