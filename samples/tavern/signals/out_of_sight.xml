<signal id="out_of_sight" name="Out of sight" note="To a guest who has gone down the road, and so leaves the world."/>
