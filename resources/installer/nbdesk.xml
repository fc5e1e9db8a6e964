<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-nbdesk">
    <comment>nbdesk project</comment>
    <comment xml:lang="zh_CN">nbdesk 项目</comment>
    <sub-class-of type="application/zip"/>
    <icon name="nbdesk"/>
    <glob pattern="*.nbdesk"/>
  </mime-type>
</mime-info>
