using UnityEngine;
using UnityEngine.AI;

namespace Beckon.Unity
{
    /// <summary>An agent. It walks by a NavMeshAgent if its world says so, and plays its Animator's states by name.</summary>
    [AddComponentMenu("Beckon/Agent")]
    public class BeckonAgent : BeckonObject
    {
        public string idleState = "Idle", walkState = "Walk";

        private Animator animator;
        private NavMeshAgent navigator;
        private AgentTask walk;
        private string playing;

        /// <summary>How far along its current step is.</summary>
        public StepProgress Progress => Home.World.Progress(Id);

        public OrderId Order(string reason) => Home.World.Order(Id, new Request { Reason = reason });

        public OrderId Order(BeckonObject target, string interaction) =>
            Home.World.Order(Id, new Request { Object = target.Id, Interaction = interaction });

        internal override void Adopt(BeckonWorld home, ObjectId id)
        {
            animator = GetComponentInChildren<Animator>();
            navigator = home.useNavMesh ? GetComponent<NavMeshAgent>() : null;
            StopWalking();
            base.Adopt(home, id);
        }

        internal void Walk(in AgentTask task)
        {
            if (task.Phase == Phase.Cancelled)
            {
                if (task.Token == walk.Token)
                    StopWalking();
                return;
            }
            walk = task;
            if (task.Name == "cross") // a passage need not be on the NavMesh
            {
                Finish(Outcome.Succeeded);
                return;
            }
            if (navigator != null)
                navigator.enabled = true;
            if (navigator == null || !navigator.isOnNavMesh || !navigator.SetDestination(Home.ToUnity(task.Point)))
            {
                Debug.LogWarning($"{name} cannot walk: it needs a NavMeshAgent, on a NavMesh.", this);
                Finish(Outcome.Failed);
            }
        }

        internal override void Report()
        {
            base.Report();
            if (walk.Token == Token.None)
                return;
            float pace = Home.World.IsPaused ? 0 : Home.minutesPerSecond;
            navigator.speed = (float)Home.World.Info(Id).Speed * pace * Home.metresPerUnit;
            if (!navigator.pathPending && navigator.remainingDistance <= walk.Radius * Home.metresPerUnit)
                Finish(navigator.pathStatus == NavMeshPathStatus.PathComplete ? Outcome.Succeeded : Outcome.Failed);
        }

        internal override void Show(Vector position, Vector facing)
        {
            if (walk.Token == Token.None)
                base.Show(position, facing);
            if (animator == null)
                return;
            StepProgress step = Progress;
            string state = step.Name ?? (step.Activity == Activity.Walking ? walkState : idleState);
            if (state != playing && animator.HasState(0, Animator.StringToHash(state)))
                animator.CrossFadeInFixedTime(state, 0.15f);
            playing = state;
        }

        private void Finish(Outcome outcome)
        {
            Home.World.FinishTask(walk.Token, outcome);
            StopWalking();
        }

        // A NavMeshAgent that is on would pull the agent off its seat.
        private void StopWalking()
        {
            walk = default;
            if (navigator != null)
                navigator.enabled = false;
        }
    }
}
