<package id="dormitory" format="1" version="1.0.0" note="Agents who sleep for most of a night."/>
