using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Beckon.Unity
{
    /// <summary>Makes a BeckonPackage of a .beckon file. A game that is playing moves on to one that is shipped again.</summary>
    [ScriptedImporter(1, "beckon")]
    internal sealed class BeckonImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            BeckonPackage package = ScriptableObject.CreateInstance<BeckonPackage>();
            package.bytes = File.ReadAllBytes(context.assetPath);
            context.AddObjectToAsset("package", package);
            context.SetMainObject(package);
            EditorApplication.delayCall += () =>
            {
                if (BeckonWorld.Current != null)
                    BeckonWorld.Current.Reload();
            };
        }
    }
}
