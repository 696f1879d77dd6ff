using UnityEngine;

namespace Beckon.Unity
{
    /// <summary>A .beckon file among the project's assets.</summary>
    public sealed class BeckonPackage : ScriptableObject
    {
        [HideInInspector] public byte[] bytes;
    }
}
