<effect id="dusty" for="1h" stacks="3" speed="0.5"/>
