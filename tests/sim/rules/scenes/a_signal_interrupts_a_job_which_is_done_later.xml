<scene id="a_signal_interrupts_a_job_which_is_done_later" length="20m">
  <place id="seam" object="rock" at="2 0"/>
  <place id="ann" object="worker" at="0 0"/>
  <main>
    <wait id="n1" for="3m" next="n2"/>
    <send id="n2" signal="alarm"/>
  </main>
  <expect after="4m" that="claims(seam) == 0 and jobs('chore') == 1"/>
  <expect after="10m" that="users(seam) == 1"/>
  <expect that="seam == none and uses(ann, seam) == 1 and jobs('chore') == 0"/>
</scene>
