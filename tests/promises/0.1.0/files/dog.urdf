<robot name="dog">
<link name="base"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><box size="0.5 0.2 0.1"/></geometry></visual></link>
<link name="mast"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><mesh filename="package://dog_parts/mast.obj"/></geometry></visual></link>
<joint name="mast_joint" type="prismatic"><parent link="base"/><child link="mast"/><origin xyz="0 0 0.1"/><axis xyz="0 0 1"/><limit lower="0" upper="0.25" velocity="20" effort="1"/></joint>
<link name="fl_hip"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry></visual></link>
<link name="fl_thigh"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 -0.1"/><geometry><box size="0.03 0.03 0.16"/></geometry></visual></link>
<link name="fl_shin"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 -0.08"/><geometry><box size="0.03 0.03 0.16"/></geometry></visual></link>
<link name="fl_foot"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><sphere radius="0.025"/></geometry></visual></link>
<joint name="fl_hip_joint" type="revolute"><parent link="base"/><child link="fl_hip"/><origin xyz="0.2 0.1 0"/><axis xyz="1 0 0"/><limit lower="-0.8" upper="0.8" velocity="20" effort="1"/></joint>
<joint name="fl_thigh_joint" type="revolute"><parent link="fl_hip"/><child link="fl_thigh"/><origin xyz="0 0.05 0"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<joint name="fl_shin_joint" type="revolute"><parent link="fl_thigh"/><child link="fl_shin"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<joint name="fl_foot_joint" type="fixed"><parent link="fl_shin"/><child link="fl_foot"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<link name="fr_hip"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry></visual></link>
<link name="fr_thigh"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 -0.1"/><geometry><box size="0.03 0.03 0.16"/></geometry></visual></link>
<link name="fr_shin"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 -0.08"/><geometry><box size="0.03 0.03 0.16"/></geometry></visual></link>
<link name="fr_foot"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><sphere radius="0.025"/></geometry></visual></link>
<joint name="fr_hip_joint" type="revolute"><parent link="base"/><child link="fr_hip"/><origin xyz="0.2 -0.1 0"/><axis xyz="1 0 0"/><limit lower="-0.8" upper="0.8" velocity="20" effort="1"/></joint>
<joint name="fr_thigh_joint" type="revolute"><parent link="fr_hip"/><child link="fr_thigh"/><origin xyz="0 -0.05 0"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<joint name="fr_shin_joint" type="revolute"><parent link="fr_thigh"/><child link="fr_shin"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<joint name="fr_foot_joint" type="fixed"><parent link="fr_shin"/><child link="fr_foot"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<link name="hl_hip"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry></visual></link>
<link name="hl_thigh"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 -0.1"/><geometry><box size="0.03 0.03 0.16"/></geometry></visual></link>
<link name="hl_shin"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 -0.08"/><geometry><box size="0.03 0.03 0.16"/></geometry></visual></link>
<link name="hl_foot"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><sphere radius="0.025"/></geometry></visual></link>
<joint name="hl_hip_joint" type="revolute"><parent link="base"/><child link="hl_hip"/><origin xyz="-0.2 0.1 0"/><axis xyz="1 0 0"/><limit lower="-0.8" upper="0.8" velocity="20" effort="1"/></joint>
<joint name="hl_thigh_joint" type="revolute"><parent link="hl_hip"/><child link="hl_thigh"/><origin xyz="0 0.05 0"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<joint name="hl_shin_joint" type="revolute"><parent link="hl_thigh"/><child link="hl_shin"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<joint name="hl_foot_joint" type="fixed"><parent link="hl_shin"/><child link="hl_foot"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<link name="hr_hip"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry></visual></link>
<link name="hr_thigh"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 -0.1"/><geometry><box size="0.03 0.03 0.16"/></geometry></visual></link>
<link name="hr_shin"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 -0.08"/><geometry><box size="0.03 0.03 0.16"/></geometry></visual></link>
<link name="hr_foot"><inertial><mass value="1"/></inertial><visual><origin xyz="0 0 0"/><geometry><sphere radius="0.025"/></geometry></visual></link>
<joint name="hr_hip_joint" type="revolute"><parent link="base"/><child link="hr_hip"/><origin xyz="-0.2 -0.1 0"/><axis xyz="1 0 0"/><limit lower="-0.8" upper="0.8" velocity="20" effort="1"/></joint>
<joint name="hr_thigh_joint" type="revolute"><parent link="hr_hip"/><child link="hr_thigh"/><origin xyz="0 -0.05 0"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<joint name="hr_shin_joint" type="revolute"><parent link="hr_thigh"/><child link="hr_shin"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
<joint name="hr_foot_joint" type="fixed"><parent link="hr_shin"/><child link="hr_foot"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/><limit lower="-2.5" upper="2.5" velocity="20" effort="1"/></joint>
</robot>
