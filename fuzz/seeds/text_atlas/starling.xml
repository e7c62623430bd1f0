<?xml version="1.0"?>
<TextureAtlas imagePath="page.png">
  <SubTexture name="a&amp;01" x="1" y="2" width="8" height="4" rotated="true" frameX="-1" frameY="-1" frameWidth="9" frameHeight="9" pivotX="1" pivotY="2"/>
  <SubTexture name="a&amp;02" width="1" height="1"/>
</TextureAtlas>
