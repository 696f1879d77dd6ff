<package id="colony" name="Colony" format="1" version="1.0.0" scene="outpost" within="50" note="Twenty colonists who do things for reasons, and settle for the best that is free."/>
